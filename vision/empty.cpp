// This library has no source yet.
