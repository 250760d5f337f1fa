"""What people type and upload, read as they mean it: routes, names, lengths, durations, files."""
