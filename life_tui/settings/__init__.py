"""What the user and the environment configure: `config.toml`, folders, the zone and the clock."""
