"""Language profiles, one TOML file each."""
