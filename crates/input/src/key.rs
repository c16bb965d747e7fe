//! The keyboard's keys.

use serde::{Deserialize, Serialize};
use winit::keyboard::KeyCode;

/// Takes rows of our name, winit's name and the key's cap.
macro_rules! keys {
    ($($name:ident = $code:ident $cap:literal,)*) => {
        /// A key, named by where it is on a US keyboard, so that WASD keeps its shape under any layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Key {
            $(#[doc = concat!("`` ", $cap, " ``")] $name,)*
        }

        impl Key {
            /// What a US keyboard prints on it.
            pub fn cap(self) -> &'static str {
                match self {
                    $(Self::$name => $cap,)*
                }
            }

            pub(crate) fn from_winit(code: KeyCode) -> Option<Self> {
                match code {
                    $(KeyCode::$code => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    A = KeyA "A", B = KeyB "B", C = KeyC "C", D = KeyD "D", E = KeyE "E", F = KeyF "F", G = KeyG "G", H = KeyH "H",
    I = KeyI "I", J = KeyJ "J", K = KeyK "K", L = KeyL "L", M = KeyM "M", N = KeyN "N", O = KeyO "O", P = KeyP "P",
    Q = KeyQ "Q", R = KeyR "R", S = KeyS "S", T = KeyT "T", U = KeyU "U", V = KeyV "V", W = KeyW "W", X = KeyX "X",
    Y = KeyY "Y", Z = KeyZ "Z", Digit0 = Digit0 "0", Digit1 = Digit1 "1", Digit2 = Digit2 "2", Digit3 = Digit3 "3",
    Digit4 = Digit4 "4", Digit5 = Digit5 "5", Digit6 = Digit6 "6", Digit7 = Digit7 "7", Digit8 = Digit8 "8",
    Digit9 = Digit9 "9", F1 = F1 "F1", F2 = F2 "F2", F3 = F3 "F3", F4 = F4 "F4", F5 = F5 "F5", F6 = F6 "F6",
    F7 = F7 "F7", F8 = F8 "F8", F9 = F9 "F9", F10 = F10 "F10", F11 = F11 "F11", F12 = F12 "F12", Up = ArrowUp "Up",
    Down = ArrowDown "Down", Left = ArrowLeft "Left", Right = ArrowRight "Right", Space = Space "Space",
    Enter = Enter "Enter", Tab = Tab "Tab", Backspace = Backspace "Backspace", Insert = Insert "Insert",
    Delete = Delete "Delete", Home = Home "Home", End = End "End", Pause = Pause "Pause", Escape = Escape "Esc",
    PageUp = PageUp "Page Up", PageDown = PageDown "Page Down", CapsLock = CapsLock "Caps Lock",
    PrintScreen = PrintScreen "Print Screen", ScrollLock = ScrollLock "Scroll Lock", Menu = ContextMenu "Menu",
    LeftShift = ShiftLeft "Shift", RightShift = ShiftRight "Right Shift", LeftCtrl = ControlLeft "Ctrl",
    RightCtrl = ControlRight "Right Ctrl", LeftAlt = AltLeft "Alt", RightAlt = AltRight "Right Alt",
    LeftSuper = SuperLeft "Super", RightSuper = SuperRight "Right Super", Backquote = Backquote "`",
    Minus = Minus "-", Equal = Equal "=", BracketLeft = BracketLeft "[", BracketRight = BracketRight "]",
    Backslash = Backslash "\\", IntlBackslash = IntlBackslash "<", Semicolon = Semicolon ";", Quote = Quote "'",
    Comma = Comma ",", Period = Period ".", Slash = Slash "/", Numpad0 = Numpad0 "Num 0", Numpad1 = Numpad1 "Num 1",
    Numpad2 = Numpad2 "Num 2", Numpad3 = Numpad3 "Num 3", Numpad4 = Numpad4 "Num 4", Numpad5 = Numpad5 "Num 5",
    Numpad6 = Numpad6 "Num 6", Numpad7 = Numpad7 "Num 7", Numpad8 = Numpad8 "Num 8", Numpad9 = Numpad9 "Num 9",
    NumpadAdd = NumpadAdd "Num +", NumpadSubtract = NumpadSubtract "Num -", NumpadMultiply = NumpadMultiply "Num *",
    NumpadDivide = NumpadDivide "Num /", NumpadDecimal = NumpadDecimal "Num .", NumpadEnter = NumpadEnter "Num Enter",
}
