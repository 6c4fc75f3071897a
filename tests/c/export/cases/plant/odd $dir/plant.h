extern int alarms;
int valve_open(int amount);
int gauge(void);
