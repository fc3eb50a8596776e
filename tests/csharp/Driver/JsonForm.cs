using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Xml;
using System.Xml.Linq;
using Passerby.Wire;

namespace Passerby.Tests;

/// <summary>The JSON form of messages, by way of the public properties that a game would use.</summary>
internal static class JsonForm
{
    public static T Parse<T>(string json)
    {
        // It is the one reader of JSON that .NET Standard has.
        using XmlReader reader =
            JsonReaderWriterFactory.CreateJsonReader(Encoding.UTF8.GetBytes(json), XmlDictionaryReaderQuotas.Max);
        return (T)Read(XElement.Load(reader, LoadOptions.PreserveWhitespace), typeof(T));
    }

    /// <summary>Of a message, or of anything else that is made of properties, lists and plain values.</summary>
    public static string Write(object? value) => value switch
    {
        null => "null",
        ScriptValue script => script.ToString(),
        string text => ((ScriptValue)text).ToString(),
        bool flag => flag ? "true" : "false",
        long or ulong => $"\"{value}\"",
        byte[] bytes => Write(Convert.ToBase64String(bytes)),
        double or float => ((IFormattable)value).ToString("R", CultureInfo.InvariantCulture),
        Enum name => Write(name.ToString()),
        IFormattable number => number.ToString(null, CultureInfo.InvariantCulture),
        IDictionary map => WriteObject(map.Keys.Cast<object>().Select(key => ($"{key}", (object?)map[key]))),
        IEnumerable items => $"[{string.Join(",", items.Cast<object>().Select(Write))}]",
        _ => WriteObject(FieldsOf(value.GetType()).Select(field => (NameOf(field), (object?)field.GetValue(value)))),
    };

    private static string WriteObject(IEnumerable<(string Name, object? Value)> fields)
    {
        IEnumerable<string> present =
            from field in fields where field.Value is not null select $"{Write(field.Name)}:{Write(field.Value)}";
        return $"{{{string.Join(",", present)}}}";
    }

    // A oneof as a whole is the only property of the type `object`.
    private static IEnumerable<PropertyInfo> FieldsOf(Type type) =>
        type.GetProperties().Where(each => each.PropertyType != typeof(object));

    private static string NameOf(PropertyInfo field) =>
        char.ToLowerInvariant(field.Name[0]) + field.Name[1..].TrimEnd('_');

    private static string KeyOf(XElement member) => member.Attribute("item")?.Value ?? member.Name.LocalName;

    private static object Read(XElement json, Type type)
    {
        if (type == typeof(ScriptValue)) return ReadScriptValue(json);
        if (!type.IsSubclassOf(typeof(ProtoMessage)))
        {
            Type plain = Nullable.GetUnderlyingType(type) ?? type;
            return Convert.ChangeType(json.Value, plain, CultureInfo.InvariantCulture);
        }
        object message = Activator.CreateInstance(type);
        foreach (XElement member in json.Elements())
        {
            PropertyInfo field = FieldsOf(type).Single(each => NameOf(each) == KeyOf(member));
            if (field.GetValue(message) is IList list)
            {
                foreach (XElement item in member.Elements())
                {
                    list.Add(Read(item, field.PropertyType.GenericTypeArguments[0]));
                }
            }
            else
            {
                field.SetValue(message, Read(member, field.PropertyType));
            }
        }
        return message;
    }

    private static ScriptValue ReadScriptValue(XElement json) => json.Attribute("type").Value switch
    {
        "number" => (long)json,
        "boolean" => (bool)json,
        "array" => ScriptValue.List([.. json.Elements().Select(ReadScriptValue)]),
        "object" => ScriptValue.Record([.. json.Elements().Select(each => (KeyOf(each), ReadScriptValue(each)))]),
        _ => json.Value,
    };
}
