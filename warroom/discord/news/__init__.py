"""What channels and members are told. It is found after the write, and drawn as it is sent."""
