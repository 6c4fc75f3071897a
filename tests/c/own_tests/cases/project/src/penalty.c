int late_penalty(void) { return 10; }
