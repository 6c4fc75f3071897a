int grade(int score, int is_late);
int late_penalty(void);
