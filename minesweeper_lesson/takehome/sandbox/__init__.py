"""Workers that run in Pyodide under Deno, with no right to the files or the network."""
