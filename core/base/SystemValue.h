#pragma once

// Values whose types belong to the rule systems, in a form that shared code can hold, compare and store.

#include <QJsonValue>
#include <QStringList>

#include <concepts>
#include <memory>
#include <set>
#include <vector>

namespace warledger {

namespace codec {
class Node;
struct Names;
} // namespace codec

template <class... Types>
struct TypeList {};

/// Each type has one of these, and its address identifies the type at run time.
template <class T>
inline char typeMark;

/// The highest roster positions and the longest text inside a value, for checking its bounds.
struct Extent {
    std::size_t heroes = 0; ///< one more than the highest position
    std::size_t units = 0;
    std::size_t sides = 0;
    qsizetype longestText = 0;
};

/// All that shared code can do with a struct whose type only a rule system knows. Made by codec::kindOf().
struct Kind {
    const char* mark = nullptr;
    QString key; ///< an action's or an event's type, or for Options the key that they are stored under
    QStringList members;
    const void* usual = nullptr; ///< a value with every member at its default
    bool (*equal)(const void*, const void*) = nullptr;
    QJsonValue (*encode)(const void*, const codec::Names*) = nullptr;
    std::shared_ptr<void> (*read)(const codec::Node&) = nullptr;
    Extent (*extent)(const void*) = nullptr;
    void (*addStoredNames)(std::set<QString>&) = nullptr;
};

/// The structs that a family may hold. It is filled once, as the program starts.
template <class Family>
std::vector<Kind>& kindsOf() {
    static std::vector<Kind> kinds;
    return kinds;
}

/// Finds the kind with that mark, or returns null.
inline const Kind* findKind(const std::vector<Kind>& kinds, const char* mark) {
    for (const Kind& kind : kinds) {
        if (kind.mark == mark)
            return &kind;
    }
    return nullptr;
}

/// A variant that is open: one unchanging struct of a family. A namespace joins its structs to a family by declaring
/// `template <class T> Family familyOf(const T&);`.
template <class Family>
class SystemValue {
public:
    SystemValue() = default;
    template <class T>
        requires std::same_as<decltype(familyOf(std::declval<const T&>())), Family>
    SystemValue(T value) : m_mark(&typeMark<T>), m_value(std::make_shared<const T>(std::move(value))) {}
    SystemValue(const Kind& kind, std::shared_ptr<const void> value) : m_mark(kind.mark), m_value(std::move(value)) {}

    template <class... Types>
    bool is() const {
        return ((m_mark == &typeMark<Types>) || ...);
    }
    /// Returns the value if it is a T, and otherwise null.
    template <class T>
    const T* as() const {
        return is<T>() ? static_cast<const T*>(m_value.get()) : nullptr;
    }
    /// Calls `visit` with what it holds. False if that is not in the list.
    template <class... Types, class Visit>
    bool visit(TypeList<Types...> /*list*/, Visit&& visit) const {
        return ((is<Types>() && (visit(*static_cast<const Types*>(m_value.get())), true)) || ...);
    }

    /// Returns the kind of the value that it holds, or null if it holds none.
    const Kind* kind() const { return findKind(kindsOf<Family>(), m_mark); }
    const void* data() const { return m_value.get(); }
    bool operator==(const SystemValue& other) const {
        return m_mark == other.m_mark && (m_value == other.m_value || kind()->equal(data(), other.data()));
    }

private:
    const char* m_mark = nullptr;
    std::shared_ptr<const void> m_value;
};

/// What the rule systems keep in a shared struct: one struct of its own for each system that needs any. All are kept
/// whichever system is in force, so that the GM can change system and back. Each is stored under its system's key, and
/// left out while it is at its defaults, which are therefore part of the file format.
template <class Family>
class Options {
public:
    template <class T>
    const T& get() const {
        static const T usual{};
        const void* held = find(&typeMark<T>);
        return held ? *static_cast<const T*>(held) : usual;
    }
    /// The reference is good until these options are next copied.
    template <class T>
    T& edit() {
        std::shared_ptr<void>& held = slot(&typeMark<T>);
        if (held.use_count() != 1)
            held = std::make_shared<T>(get<T>());
        return *static_cast<T*>(held.get());
    }

    // For the codec
    static const std::vector<Kind>& kinds() { return kindsOf<Family>(); }
    const void* valueOf(const Kind& kind) const { return find(kind.mark) ? find(kind.mark) : kind.usual; }
    void set(const Kind& kind, std::shared_ptr<void> value) { slot(kind.mark) = std::move(value); }

    bool operator==(const Options& other) const {
        for (const Kind& kind : kinds()) {
            if (valueOf(kind) != other.valueOf(kind) && !kind.equal(valueOf(kind), other.valueOf(kind)))
                return false;
        }
        return true;
    }

private:
    struct Held {
        const char* mark = nullptr;
        std::shared_ptr<void> value;
    };
    const void* find(const char* mark) const {
        for (const Held& held : m_held) {
            if (held.mark == mark)
                return held.value.get();
        }
        return nullptr;
    }
    std::shared_ptr<void>& slot(const char* mark) {
        for (Held& held : m_held) {
            if (held.mark == mark)
                return held.value;
        }
        return m_held.emplace_back(Held{mark, nullptr}).value;
    }

    std::vector<Held> m_held;
};

} // namespace warledger
