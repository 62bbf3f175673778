"""A championship as a fold over its events.

Each subject, such as `playoff.hands`, is one module with its commands and events. A new subject
is a new module, its fields in `state`, and its rows in `permissions`.
"""
