"""From a button, a menu's entry or a form to the command behind it."""
