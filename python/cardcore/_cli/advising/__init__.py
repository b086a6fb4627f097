"""The parts of `cardcore advise`."""
