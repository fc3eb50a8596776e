#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;

namespace Passerby
{
    /// <summary>A socket of some kind. Disposing of it ends whatever is waiting on it.</summary>
    internal interface IChannel : IDisposable
    {
        Task OpenAsync(CancellationToken cancellation);

        /// <summary>Gives 0 when the server has closed it.</summary>
        Task<int> ReadAsync(byte[] buffer, CancellationToken cancellation);

        Task WriteAsync(byte[] bytes, CancellationToken cancellation);
    }
}
