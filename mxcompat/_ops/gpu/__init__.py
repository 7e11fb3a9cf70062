"""What some operators need around them on a GPU. Converted models do without."""
