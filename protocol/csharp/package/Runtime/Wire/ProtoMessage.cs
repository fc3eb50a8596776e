#nullable enable
namespace Passerby.Wire
{
    /// <summary>A message of the schema.</summary>
    public abstract class ProtoMessage
    {
        private protected ProtoMessage()
        {
        }

        internal virtual void Write(ProtoWriter writer)
        {
        }

        /// <summary>Reads the one field that the tag opens.</summary>
        internal virtual void Read(uint tag, ref ProtoReader reader) => reader.Skip(tag);

        /// <summary>The copy shares the lists and messages that the original holds.</summary>
        internal static T ShallowCopy<T>(T message) where T : ProtoMessage => (T)message.MemberwiseClone();
    }

    /// <summary>What a <see cref="ServerMessage"/> can hold, and so what a client can listen to.</summary>
    public interface IServerMessageBody
    {
    }
}
