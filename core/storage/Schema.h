#pragma once

// The SQL of a campaign file, version by version: see docs/campaign-file.md. Each script has a file of its own, and
// Schema.cpp puts them in order. A file is compared with this text when it is opened, so a released script never
// changes. A statement ends with a semicolon at the end of a line.

namespace warledger::format::schema {

extern const char* const version1;

// Version 2
extern const char* const aftermaths;
extern const char* const rosters;
extern const char* const war;
extern const char* const systemOptions;
extern const char* const keepsakes;

// Version 3
extern const char* const datedFacts;
extern const char* const feats;
extern const char* const nameForms;
extern const char* const circumstances;
extern const char* const ground;
extern const char* const ruleSets;
extern const char* const roads;
extern const char* const supply;
extern const char* const post;

} // namespace warledger::format::schema
