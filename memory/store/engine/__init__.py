"""Opening, migrating, writing to and copying a database, whichever kind it is."""
