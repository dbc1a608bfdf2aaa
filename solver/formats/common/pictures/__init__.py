"""What the readers of pictures and of PDF files share."""
