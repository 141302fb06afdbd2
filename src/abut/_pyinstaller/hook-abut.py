"""What abut imports by name, which PyInstaller cannot see."""

hiddenimports = ["abut._library", "numpy"]
