"""Training and research tools. Only their subcommands import this package."""
