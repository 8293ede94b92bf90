"""Words and text, as every part of Studykin reads them."""
