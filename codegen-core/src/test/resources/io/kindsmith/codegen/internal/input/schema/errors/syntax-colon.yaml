description: Note: this needs quotes
