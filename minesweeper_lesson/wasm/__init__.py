"""Python in WebAssembly: the one download of Pyodide, and the libraries that go with it."""
