//! Set-up and dispatch for the Alula workspace.
