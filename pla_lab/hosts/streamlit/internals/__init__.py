"""The one adapter that leans on Streamlit's internals: its markup, its server and its reruns.

Read it again before raising the version in requirements.txt. Its other half is the player's `hosts/streamlit*.js`.
"""
