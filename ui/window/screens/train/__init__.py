"""Train your own: start, watch, pause and resume self-play runs, and play their snapshots."""
