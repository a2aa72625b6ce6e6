BEGIN TRANSACTION;
CREATE TABLE moves (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    number INTEGER,
    move TEXT NOT NULL,
    PRIMARY KEY (room, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('faa82b68f92cc9d7',0,'{"seat":0,"kind":"discard","card":{"stack":"hand0","index":0}}');
CREATE TABLE notes (
    room TEXT NOT NULL,
    card TEXT NOT NULL,
    cells TEXT NOT NULL,
    copied INTEGER NOT NULL DEFAULT 0 -- to the project's file
);
INSERT INTO "notes" VALUES('faa82b68f92cc9d7','Deck:row 4','["Orc","Dull","Host","2026-12-31 10:51","Deck","row 4","Cards.csv","5"]',1);
CREATE TABLE requests (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    id TEXT,
    version INTEGER NOT NULL,
    PRIMARY KEY (room, id)
) WITHOUT ROWID;
INSERT INTO "requests" VALUES('faa82b68f92cc9d7','QYYrvrvyFTgFay89WGkNzA 42cf88fd3a4b',1);
INSERT INTO "requests" VALUES('faa82b68f92cc9d7','QYYrvrvyFTgFay89WGkNzA 5beb35a8eedf',1);
CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    changed REAL NOT NULL,
    version INTEGER NOT NULL,
    people TEXT NOT NULL,
    standing TEXT NOT NULL -- a saved game, but for its moves
);
INSERT INTO "rooms" VALUES('faa82b68f92cc9d7','"deck"',1.79871431635430145267e+09,1,'{"seats":[["QYYrvrvyFTgFay89WGkNzA",""],["",""]],"names":{"QYYrvrvyFTgFay89WGkNzA":"Host"},"seen":{"QYYrvrvyFTgFay89WGkNzA":0},"played":true}','{"format":"cardloom-game","version":1,"game":"deck","options":{},"seats":2,"seed":"7","cards":{"Deck:row 1":{"name":"Imp"},"Deck:row 2":{"name":"Imp"},"Deck:row 3":{"name":"Elf"},"Deck:row 4":{"name":"Orc"},"Deck:row 5":{"name":"Elf"},"Deck:row 6":{"name":"Imp"},"Deck:row 7":{"name":"Ent"},"Deck:row 8":{"name":"Orc"}},"start":{"stacks":{"draw":["-Deck:row 3","-Deck:row 8"],"hand0":["+Deck:row 4","+Deck:row 7","+Deck:row 6"],"hand1":["+Deck:row 1","+Deck:row 2","+Deck:row 5"]},"vars":{},"stack_vars":{},"seat_vars":[{"counters":{"Score":0}},{"counters":{"Score":0}}],"secrets":[{},{}],"turn":null,"chance":"6abe3767de806b36","result":null},"undone":0,"now":{"stacks":{"draw":["-Deck:row 3","-Deck:row 8"],"discard":["+Deck:row 4"],"hand0":["+Deck:row 7","+Deck:row 6"],"hand1":["+Deck:row 1","+Deck:row 2","+Deck:row 5"]},"vars":{},"stack_vars":{},"seat_vars":[{"counters":{"Score":0}},{"counters":{"Score":0}}],"secrets":[{},{}],"turn":null,"chance":"6abe3767de806b36","result":null}}');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('host_secret','QYYrvrvyFTgFay89WGkNzA');
INSERT INTO "settings" VALUES('token','7eDnJoxg78X-h9q1jnMVww');
COMMIT;
PRAGMA user_version = 1;
