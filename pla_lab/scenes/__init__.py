"""What each view draws: Plotly figures, and the scenes that the player plays."""
