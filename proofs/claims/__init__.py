"""One module for each claim, named by its id."""

# The claims in reading order. A numbered chapter is one of the book's.
CHAPTERS = {
    "Chapters 1 and 2. Masks and symmetry": ("thm1_5_1", "thm2_3"),
    "Chapter 3. Parity and one-in-a-box": ("thm3_1", "thm3_2"),
    "Chapter 4. AND and OR": ("thm4_0",),
    "Chapter 5. Connectedness and topology": ("thm5_4_1", "thm5_1", "thm5_8_1", "thm5_9"),
    "Chapter 6. Figures of small order": ("spectra", "circle", "context"),
    "Chapter 7. Stratification": ("stratification", "stratification_growth", "translates"),
    "Chapters 8 and 9. Local units and serial programs": ("diameter_limited", "robots"),
    "Chapter 10. The size of the weights": ("thm10_1", "thm10_4_1"),
    "Chapter 11. Learning": ("thm11_1", "parity_learning", "cycling"),
    "Chapter 13. More layers": ("bounded_fan_in", "gamba"),
    "The slides. What one unit computes": (
        "gates",
        "convex_regions",
        "sigmoid_posterior",
        "basis_functions",
    ),
    "The slides. Training one unit": (
        "gradient_descent",
        "single_minimum",
        "error_count",
        "flat_error",
        "delta_rule",
        "worked_epochs",
        "xor",
    ),
}
