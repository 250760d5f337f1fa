"""What it takes to run the bot as a service: logging in, logs, monitoring and stopping."""
