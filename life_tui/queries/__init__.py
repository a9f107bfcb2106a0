"""What only reads. Nothing here can reach a command or the task writer."""
