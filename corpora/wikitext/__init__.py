from corpora.wikitext.cleaner import Cleaned, clean, is_hidden_category, is_redirect
from corpora.wikitext.templates import TooDeep

__all__ = ["Cleaned", "TooDeep", "clean", "is_hidden_category", "is_redirect"]
