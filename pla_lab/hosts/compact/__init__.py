"""The compact front that the notebook and the static site share. It needs only numpy, and knows no transport."""
