"""What the screens share: access, forms, guards and rendering."""
