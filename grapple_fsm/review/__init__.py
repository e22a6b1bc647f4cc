"""Looking back: rulings, replay, audit, explanations, what-ifs, disputes and odds."""
