"""The Today tab: Tasks with their details, Next, and Suggested."""
