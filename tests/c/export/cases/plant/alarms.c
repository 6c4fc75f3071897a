int alarms = 5;
