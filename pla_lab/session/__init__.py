"""What a visitor has chosen and what follows from it. It knows no host, and needs only numpy."""
