"""The reinforcement-learning algorithms of the demos, one to a file. Start with `agent.py`."""
