"""The feature-translation method of Montalvo, Navarro, Martínez, Casillas and Fresno."""
