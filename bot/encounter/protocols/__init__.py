"""What the engine asks of a game and of its parts. A member that is not abstract has a default.

An implementation may give a method as `name = staticmethod(function)`.
"""
