"""The judge that runs on this machine and sends nothing anywhere."""
