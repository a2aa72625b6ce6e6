BEGIN TRANSACTION;
CREATE TABLE moves (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    number INTEGER,
    move TEXT NOT NULL,
    PRIMARY KEY (room, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('61f5391565e579f5',0,'{"seat":0,"kind":"hit","onto":"stock"}');
INSERT INTO "moves" VALUES('61f5391565e579f5',1,'{"seat":0,"kind":"hit","onto":"stock"}');
INSERT INTO "moves" VALUES('61f5391565e579f5',2,'{"seat":0,"kind":"hit","onto":"stock"}');
CREATE TABLE requests (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    id TEXT,
    version INTEGER NOT NULL,
    PRIMARY KEY (room, id)
) WITHOUT ROWID;
INSERT INTO "requests" VALUES('61f5391565e579f5','sample-host-secret-0000 12909a0ad845',0);
INSERT INTO "requests" VALUES('61f5391565e579f5','sample-host-secret-0000 276c2fcc3b6f',3);
INSERT INTO "requests" VALUES('61f5391565e579f5','sample-host-secret-0000 286f6fc79f41',1);
INSERT INTO "requests" VALUES('61f5391565e579f5','sample-host-secret-0000 d64429285140',2);
INSERT INTO "requests" VALUES('61f5391565e579f5','sample-host-secret-0000 f10f35753bd0',4);
CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    changed REAL NOT NULL,
    version INTEGER NOT NULL,
    people TEXT NOT NULL,
    standing TEXT NOT NULL -- a saved game, but for its moves
);
INSERT INTO "rooms" VALUES('61f5391565e579f5','"klondike"',1.79820201820065426827e+09,4,'{"seats":[["sample-host-secret-0000",""]],"names":{"sample-host-secret-0000":"North"},"seen":{"sample-host-secret-0000":0},"played":true}','{"format":"cardloom-game","version":1,"game":"Klondike","options":{"draw":1},"seats":1,"seed":"7","cards":{},"start":{"stacks":{"stock":["-KD","-9C","-QD","-2D","-10D","-KH","-AS","-8D","-5S","-4S","-JH","-QS","-8S","-AH","-4D","-7C","-3D","-6H","-10H","-AD","-7D","-QH","-7H","-4C"],"column1":["+8C"],"column2":["-9D","+JC"],"column3":["-6S","-5D","+9S"],"column4":["-5H","-10S","-7S","+3H"],"column5":["-JD","-2H","-9H","-6C","+8H"],"column6":["-10C","-KC","-3S","-KS","-AC","+4H"],"column7":["-QC","-5C","-2C","-2S","-JS","-6D","+3C"]},"vars":{},"stack_vars":{},"seat_vars":[{}],"secrets":[{}],"turn":0,"chance":"fe0fa990400342bd","result":null},"undone":1,"now":{"stacks":{"stock":["-KD","-9C","-QD","-2D","-10D","-KH","-AS","-8D","-5S","-4S","-JH","-QS","-8S","-AH","-4D","-7C","-3D","-6H","-10H","-AD","-7D","-QH"],"waste":["+4C","+7H"],"column1":["+8C"],"column2":["-9D","+JC"],"column3":["-6S","-5D","+9S"],"column4":["-5H","-10S","-7S","+3H"],"column5":["-JD","-2H","-9H","-6C","+8H"],"column6":["-10C","-KC","-3S","-KS","-AC","+4H"],"column7":["-QC","-5C","-2C","-2S","-JS","-6D","+3C"]},"vars":{},"stack_vars":{},"seat_vars":[{}],"secrets":[{}],"turn":0,"chance":"fe0fa990400342bd","result":null}}');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('host_secret','sample-host-secret-0000');
INSERT INTO "settings" VALUES('token','sample-token');
INSERT INTO "settings" VALUES('port','0');
COMMIT;
PRAGMA user_version = 1;
