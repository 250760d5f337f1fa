"""The file that holds a whole encounter with its history."""
