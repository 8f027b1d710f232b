# The C API.
