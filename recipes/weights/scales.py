"""Measures the starter's scales of similarity: python -m recipes.weights.scales"""

import json

from quizgen.maker.maker import SCALES
from recipes.starter_maker import starter_maker

if __name__ == "__main__":
    features = starter_maker().features
    SCALES.write_text(json.dumps([features.refined.measure(), features.raw.measure()]) + "\n", "utf-8")
