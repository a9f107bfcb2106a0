"""Research folders on disk, their lock, and their projection onto Gitea."""
