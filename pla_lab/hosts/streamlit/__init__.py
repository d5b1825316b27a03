"""The Streamlit side: the page frame, the sidebar and the parts of each page."""
