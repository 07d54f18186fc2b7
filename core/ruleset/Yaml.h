#pragma once

// A rule set's text as a tree that remembers where each part stands.

#include <QStringList>

#include <vector>

namespace warledger::ruleset {

/// Something wrong with a rule set. The compiler throws these, and catches them part by part so as to find them all.
struct Mistake {
    int line = 0; ///< from 1
    QString message;
    QString word; ///< the name at fault, if there is one

    /// "Line 12: there is no…"
    QString text() const;
    bool operator==(const Mistake&) const = default;
};

struct Yaml {
    enum class Shape : quint8 { Text, List, Map };

    Shape shape = Shape::Text;
    QString text;
    std::vector<Yaml> keys;  ///< of a map
    std::vector<Yaml> items; ///< of a list, or a map's values
    int line = 1;
    int column = 1;
    qsizetype offset = 0; ///< in the text's UTF-8

    bool isText() const { return shape == Shape::Text; }
    bool isMap() const { return shape == Shape::Map; }
    bool isEmpty() const { return isText() && text.isEmpty(); }
    /// The value under that key, or null.
    const Yaml* find(const QString& key) const;
    /// The items of a list. Anything else is a list of one, or of none if it is empty.
    std::vector<const Yaml*> each() const;
    /// "12.7": its line and column.
    QString place() const;

    // These throw a Mistake.
    [[noreturn]] void refuse(const QString& message, const QString& word = {}) const;
    /// `pattern` says what is not there, with %1 for the name. The nearest of `known` is suggested after it.
    [[noreturn]] void refuseName(const QString& pattern, const QString& name, const QStringList& known) const;
    const Yaml& required(const QString& key) const;
    /// It must be a map, or empty.
    const Yaml& asMap() const;
    void allowOnly(const QStringList& known) const;
    const QString& asText() const;
    /// The text under that key, or nothing.
    QString textOf(const QString& key) const;
    /// Whether that key is there, and says yes.
    bool saysYes(const QString& key) const;
    /// Its position among `choices`.
    qsizetype asChoice(const QStringList& choices) const;
};

/// Throws a Mistake.
Yaml readYamlTree(const QByteArray& text);

/// The one of `known` that is likeliest to be meant, or nothing if none is like it.
QString nearestName(const QString& name, const QStringList& known);

} // namespace warledger::ruleset
