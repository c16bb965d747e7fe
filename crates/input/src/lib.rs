//! Named actions from keyboard, mouse and gamepads.
