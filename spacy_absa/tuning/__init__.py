"""Teaching, calibrating and fine-tuning the joint model."""
