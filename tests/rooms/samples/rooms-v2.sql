BEGIN TRANSACTION;
CREATE TABLE log (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    number INTEGER,
    line TEXT NOT NULL,
    PRIMARY KEY (room, number)
) WITHOUT ROWID;
INSERT INTO "log" VALUES('ad714d77e19e7490',1,'["Host moved Orc from their hand to the discard pile",{"0":"You moved Orc from your hand to the discard pile"}]');
INSERT INTO "log" VALUES('ad714d77e19e7490',2,'["Host pinned a note to Orc",{}]');
CREATE TABLE moves (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    number INTEGER,
    move TEXT NOT NULL,
    PRIMARY KEY (room, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('ad714d77e19e7490',0,'{"seat":0,"kind":"discard","card":{"stack":"hand0","index":0}}');
CREATE TABLE notes (
    room TEXT NOT NULL,
    card TEXT NOT NULL,
    cells TEXT NOT NULL,
    copied INTEGER NOT NULL DEFAULT 0 -- to the project's file
);
INSERT INTO "notes" VALUES('ad714d77e19e7490','Deck:row 4','["Orc","Dull","Host","2026-12-31 10:51","Deck","row 4","Cards.csv","5"]',1);
CREATE TABLE requests (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    id TEXT,
    version INTEGER NOT NULL,
    PRIMARY KEY (room, id)
) WITHOUT ROWID;
INSERT INTO "requests" VALUES('ad714d77e19e7490','EDUqgda8PZPbnGCBQXKiJQ 2eb9ff419b41',1);
INSERT INTO "requests" VALUES('ad714d77e19e7490','EDUqgda8PZPbnGCBQXKiJQ 98c916d2c5fa',1);
CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    changed REAL NOT NULL,
    version INTEGER NOT NULL,
    people TEXT NOT NULL,
    standing TEXT NOT NULL -- a saved game, but for its moves
);
INSERT INTO "rooms" VALUES('ad714d77e19e7490','"deck"',1.79871431732337045674e+09,1,'{"seats":[["EDUqgda8PZPbnGCBQXKiJQ",""],["",""]],"names":{"EDUqgda8PZPbnGCBQXKiJQ":"Host"},"seen":{"EDUqgda8PZPbnGCBQXKiJQ":0},"chosen":{},"played":true,"stuck":false,"asked_bots":[]}','{"format":"cardloom-game","version":1,"game":"deck","options":{},"seats":2,"seed":"7","cards":{"Deck:row 1":{"name":"Imp"},"Deck:row 2":{"name":"Imp"},"Deck:row 3":{"name":"Elf"},"Deck:row 4":{"name":"Orc"},"Deck:row 5":{"name":"Elf"},"Deck:row 6":{"name":"Imp"},"Deck:row 7":{"name":"Ent"},"Deck:row 8":{"name":"Orc"}},"start":{"stacks":{"draw":["-Deck:row 3","-Deck:row 8"],"hand0":["+Deck:row 4","+Deck:row 7","+Deck:row 6"],"hand1":["+Deck:row 1","+Deck:row 2","+Deck:row 5"]},"vars":{},"stack_vars":{},"seat_vars":[{"counters":{"Score":0}},{"counters":{"Score":0}}],"secrets":[{},{}],"turn":null,"chance":"6abe3767de806b36","result":null},"undone":0,"now":{"stacks":{"draw":["-Deck:row 3","-Deck:row 8"],"discard":["+Deck:row 4"],"hand0":["+Deck:row 7","+Deck:row 6"],"hand1":["+Deck:row 1","+Deck:row 2","+Deck:row 5"]},"vars":{},"stack_vars":{},"seat_vars":[{"counters":{"Score":0}},{"counters":{"Score":0}}],"secrets":[{},{}],"turn":null,"chance":"6abe3767de806b36","result":null}}');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('host_secret','EDUqgda8PZPbnGCBQXKiJQ');
INSERT INTO "settings" VALUES('token','YC8OEDiAeYhGU7kRDrqDOg');
INSERT INTO "settings" VALUES('kit_options','');
CREATE TABLE sources (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    cards TEXT NOT NULL, -- each key's row, as the room last had it
    settings TEXT NOT NULL -- cardloom.toml at the deal
);
INSERT INTO "sources" VALUES('ad714d77e19e7490','{"Deck:row 1":["Deck","Imp",1,"",{"name":"Imp","kind":"Spell","cost":"0"},1],"Deck:row 2":["Deck","Imp",2,"",{"name":"Imp","kind":"Spell","cost":"1"},1],"Deck:row 3":["Deck","Elf",3,"",{"name":"Elf","kind":"Spell","cost":"2"},1],"Deck:row 4":["Deck","Orc",4,"",{"name":"Orc","kind":"Spell","cost":"3"},1],"Deck:row 5":["Deck","Elf",5,"",{"name":"Elf","kind":"Spell","cost":"4"},1],"Deck:row 6":["Deck","Imp",6,"",{"name":"Imp","kind":"Spell","cost":"5"},1],"Deck:row 7":["Deck","Ent",7,"",{"name":"Ent","kind":"Spell","cost":"6"},1],"Deck:row 8":["Deck","Orc",8,"",{"name":"Orc","kind":"Spell","cost":"7"},1]}','"[[table.deal]]\ncount = 3\n"');
COMMIT;
PRAGMA user_version = 2;
