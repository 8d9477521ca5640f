"""What users do. The commands, the service and the Python API all call these."""
