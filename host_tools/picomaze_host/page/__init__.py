"""What the browser page does. It runs in Pyodide there, and host_tools/web only draws it."""
