"""A budget of Action Points, each of which buys a step on the field."""
