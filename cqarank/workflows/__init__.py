"""The jobs that users do. The commands, the server and the Python API all call these."""
