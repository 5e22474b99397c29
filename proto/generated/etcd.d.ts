import * as $protobuf from "protobufjs";
import Long = require("long");

export namespace etcdserverpb {

    interface IMember extends etcdserverpb.Member.$Properties {
    }

    class Member {
        constructor(properties?: etcdserverpb.Member.$Properties);
        $unknowns?: Uint8Array[];
        ID: (number|Long);
        name: string;
        peerURLs: string[];
        clientURLs: string[];
        isLearner: boolean;
        static encode(message: etcdserverpb.Member.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.Member & etcdserverpb.Member.$Shape;
    }

    namespace Member {
        interface $Properties {
            ID?: (number|Long|null);
            name?: (string|null);
            peerURLs?: (string[]|null);
            clientURLs?: (string[]|null);
            isLearner?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.Member.$Properties;
    }

    interface IMemberListRequest extends etcdserverpb.MemberListRequest.$Properties {
    }

    class MemberListRequest {
        constructor(properties?: etcdserverpb.MemberListRequest.$Properties);
        $unknowns?: Uint8Array[];
        linearizable: boolean;
        static encode(message: etcdserverpb.MemberListRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberListRequest & etcdserverpb.MemberListRequest.$Shape;
    }

    namespace MemberListRequest {
        interface $Properties {
            linearizable?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberListRequest.$Properties;
    }

    interface IMemberListResponse extends etcdserverpb.MemberListResponse.$Properties {
    }

    class MemberListResponse {
        constructor(properties?: etcdserverpb.MemberListResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        members: etcdserverpb.Member.$Properties[];
        static encode(message: etcdserverpb.MemberListResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.MemberListResponse & etcdserverpb.MemberListResponse.$Shape;
    }

    namespace MemberListResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            members?: (etcdserverpb.Member.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.MemberListResponse.$Properties;
    }

    interface IResponseHeader extends etcdserverpb.ResponseHeader.$Properties {
    }

    class ResponseHeader {
        constructor(properties?: etcdserverpb.ResponseHeader.$Properties);
        $unknowns?: Uint8Array[];
        clusterId: (number|Long);
        memberId: (number|Long);
        revision: (number|Long);
        raftTerm: (number|Long);
        static encode(message: etcdserverpb.ResponseHeader.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.ResponseHeader & etcdserverpb.ResponseHeader.$Shape;
    }

    namespace ResponseHeader {
        interface $Properties {
            clusterId?: (number|Long|null);
            memberId?: (number|Long|null);
            revision?: (number|Long|null);
            raftTerm?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.ResponseHeader.$Properties;
    }

    interface IRangeRequest extends etcdserverpb.RangeRequest.$Properties {
    }

    class RangeRequest {
        constructor(properties?: etcdserverpb.RangeRequest.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        rangeEnd: Uint8Array;
        limit: (number|Long);
        revision: (number|Long);
        sortOrder: etcdserverpb.RangeRequest.SortOrder;
        sortTarget: etcdserverpb.RangeRequest.SortTarget;
        serializable: boolean;
        keysOnly: boolean;
        countOnly: boolean;
        minModRevision: (number|Long);
        maxModRevision: (number|Long);
        minCreateRevision: (number|Long);
        maxCreateRevision: (number|Long);
        static encode(message: etcdserverpb.RangeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.RangeRequest & etcdserverpb.RangeRequest.$Shape;
    }

    namespace RangeRequest {
        interface $Properties {
            key?: (Uint8Array|null);
            rangeEnd?: (Uint8Array|null);
            limit?: (number|Long|null);
            revision?: (number|Long|null);
            sortOrder?: (etcdserverpb.RangeRequest.SortOrder|null);
            sortTarget?: (etcdserverpb.RangeRequest.SortTarget|null);
            serializable?: (boolean|null);
            keysOnly?: (boolean|null);
            countOnly?: (boolean|null);
            minModRevision?: (number|Long|null);
            maxModRevision?: (number|Long|null);
            minCreateRevision?: (number|Long|null);
            maxCreateRevision?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.RangeRequest.$Properties;

        enum SortOrder {
            NONE = 0,
            ASCEND = 1,
            DESCEND = 2
        }

        enum SortTarget {
            KEY = 0,
            VERSION = 1,
            CREATE = 2,
            MOD = 3,
            VALUE = 4
        }
    }

    interface IRangeResponse extends etcdserverpb.RangeResponse.$Properties {
    }

    class RangeResponse {
        constructor(properties?: etcdserverpb.RangeResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        kvs: mvccpb.KeyValue.$Properties[];
        more: boolean;
        count: (number|Long);
        static encode(message: etcdserverpb.RangeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.RangeResponse & etcdserverpb.RangeResponse.$Shape;
    }

    namespace RangeResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            kvs?: (mvccpb.KeyValue.$Properties[]|null);
            more?: (boolean|null);
            count?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.RangeResponse.$Properties;
    }

    interface IPutRequest extends etcdserverpb.PutRequest.$Properties {
    }

    class PutRequest {
        constructor(properties?: etcdserverpb.PutRequest.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        value: Uint8Array;
        lease: (number|Long);
        prevKv: boolean;
        ignoreValue: boolean;
        ignoreLease: boolean;
        static encode(message: etcdserverpb.PutRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.PutRequest & etcdserverpb.PutRequest.$Shape;
    }

    namespace PutRequest {
        interface $Properties {
            key?: (Uint8Array|null);
            value?: (Uint8Array|null);
            lease?: (number|Long|null);
            prevKv?: (boolean|null);
            ignoreValue?: (boolean|null);
            ignoreLease?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.PutRequest.$Properties;
    }

    interface IPutResponse extends etcdserverpb.PutResponse.$Properties {
    }

    class PutResponse {
        constructor(properties?: etcdserverpb.PutResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        prevKv?: (mvccpb.KeyValue.$Properties|null);
        static encode(message: etcdserverpb.PutResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.PutResponse & etcdserverpb.PutResponse.$Shape;
    }

    namespace PutResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            prevKv?: (mvccpb.KeyValue.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.PutResponse.$Properties;
    }

    interface IDeleteRangeRequest extends etcdserverpb.DeleteRangeRequest.$Properties {
    }

    class DeleteRangeRequest {
        constructor(properties?: etcdserverpb.DeleteRangeRequest.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        rangeEnd: Uint8Array;
        prevKv: boolean;
        static encode(message: etcdserverpb.DeleteRangeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.DeleteRangeRequest & etcdserverpb.DeleteRangeRequest.$Shape;
    }

    namespace DeleteRangeRequest {
        interface $Properties {
            key?: (Uint8Array|null);
            rangeEnd?: (Uint8Array|null);
            prevKv?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.DeleteRangeRequest.$Properties;
    }

    interface IDeleteRangeResponse extends etcdserverpb.DeleteRangeResponse.$Properties {
    }

    class DeleteRangeResponse {
        constructor(properties?: etcdserverpb.DeleteRangeResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        deleted: (number|Long);
        prevKvs: mvccpb.KeyValue.$Properties[];
        static encode(message: etcdserverpb.DeleteRangeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.DeleteRangeResponse & etcdserverpb.DeleteRangeResponse.$Shape;
    }

    namespace DeleteRangeResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            deleted?: (number|Long|null);
            prevKvs?: (mvccpb.KeyValue.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.DeleteRangeResponse.$Properties;
    }

    interface IRequestOp extends etcdserverpb.RequestOp.$Properties {
    }

    class RequestOp {
        constructor(properties?: etcdserverpb.RequestOp.$Properties);
        $unknowns?: Uint8Array[];
        requestRange?: (etcdserverpb.RangeRequest.$Properties|null);
        requestPut?: (etcdserverpb.PutRequest.$Properties|null);
        requestDeleteRange?: (etcdserverpb.DeleteRangeRequest.$Properties|null);
        requestTxn?: (etcdserverpb.TxnRequest.$Properties|null);
        request?: ("requestRange"|"requestPut"|"requestDeleteRange"|"requestTxn");
        static encode(message: etcdserverpb.RequestOp.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.RequestOp & etcdserverpb.RequestOp.$Shape;
    }

    namespace RequestOp {
        interface $Properties {
            requestRange?: (etcdserverpb.RangeRequest.$Properties|null);
            requestPut?: (etcdserverpb.PutRequest.$Properties|null);
            requestDeleteRange?: (etcdserverpb.DeleteRangeRequest.$Properties|null);
            requestTxn?: (etcdserverpb.TxnRequest.$Properties|null);
            request?: ("requestRange"|"requestPut"|"requestDeleteRange"|"requestTxn");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          requestRange?: etcdserverpb.RangeRequest.$Shape|null;
          requestPut?: etcdserverpb.PutRequest.$Shape|null;
          requestDeleteRange?: etcdserverpb.DeleteRangeRequest.$Shape|null;
          requestTxn?: etcdserverpb.TxnRequest.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ request?: undefined; requestRange?: null; requestPut?: null; requestDeleteRange?: null; requestTxn?: null }|{ request?: "requestRange"; requestRange: etcdserverpb.RangeRequest.$Shape; requestPut?: null; requestDeleteRange?: null; requestTxn?: null }|{ request?: "requestPut"; requestRange?: null; requestPut: etcdserverpb.PutRequest.$Shape; requestDeleteRange?: null; requestTxn?: null }|{ request?: "requestDeleteRange"; requestRange?: null; requestPut?: null; requestDeleteRange: etcdserverpb.DeleteRangeRequest.$Shape; requestTxn?: null }|{ request?: "requestTxn"; requestRange?: null; requestPut?: null; requestDeleteRange?: null; requestTxn: etcdserverpb.TxnRequest.$Shape })
        );
    }

    interface IResponseOp extends etcdserverpb.ResponseOp.$Properties {
    }

    class ResponseOp {
        constructor(properties?: etcdserverpb.ResponseOp.$Properties);
        $unknowns?: Uint8Array[];
        responseRange?: (etcdserverpb.RangeResponse.$Properties|null);
        responsePut?: (etcdserverpb.PutResponse.$Properties|null);
        responseDeleteRange?: (etcdserverpb.DeleteRangeResponse.$Properties|null);
        responseTxn?: (etcdserverpb.TxnResponse.$Properties|null);
        response?: ("responseRange"|"responsePut"|"responseDeleteRange"|"responseTxn");
        static encode(message: etcdserverpb.ResponseOp.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.ResponseOp & etcdserverpb.ResponseOp.$Shape;
    }

    namespace ResponseOp {
        interface $Properties {
            responseRange?: (etcdserverpb.RangeResponse.$Properties|null);
            responsePut?: (etcdserverpb.PutResponse.$Properties|null);
            responseDeleteRange?: (etcdserverpb.DeleteRangeResponse.$Properties|null);
            responseTxn?: (etcdserverpb.TxnResponse.$Properties|null);
            response?: ("responseRange"|"responsePut"|"responseDeleteRange"|"responseTxn");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          responseRange?: etcdserverpb.RangeResponse.$Shape|null;
          responsePut?: etcdserverpb.PutResponse.$Shape|null;
          responseDeleteRange?: etcdserverpb.DeleteRangeResponse.$Shape|null;
          responseTxn?: etcdserverpb.TxnResponse.$Shape|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ response?: undefined; responseRange?: null; responsePut?: null; responseDeleteRange?: null; responseTxn?: null }|{ response?: "responseRange"; responseRange: etcdserverpb.RangeResponse.$Shape; responsePut?: null; responseDeleteRange?: null; responseTxn?: null }|{ response?: "responsePut"; responseRange?: null; responsePut: etcdserverpb.PutResponse.$Shape; responseDeleteRange?: null; responseTxn?: null }|{ response?: "responseDeleteRange"; responseRange?: null; responsePut?: null; responseDeleteRange: etcdserverpb.DeleteRangeResponse.$Shape; responseTxn?: null }|{ response?: "responseTxn"; responseRange?: null; responsePut?: null; responseDeleteRange?: null; responseTxn: etcdserverpb.TxnResponse.$Shape })
        );
    }

    interface ICompare extends etcdserverpb.Compare.$Properties {
    }

    class Compare {
        constructor(properties?: etcdserverpb.Compare.$Properties);
        $unknowns?: Uint8Array[];
        result: etcdserverpb.Compare.CompareResult;
        target: etcdserverpb.Compare.CompareTarget;
        key: Uint8Array;
        version?: (number|Long|null);
        createRevision?: (number|Long|null);
        modRevision?: (number|Long|null);
        value?: (Uint8Array|null);
        lease?: (number|Long|null);
        rangeEnd: Uint8Array;
        targetUnion?: ("version"|"createRevision"|"modRevision"|"value"|"lease");
        static encode(message: etcdserverpb.Compare.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.Compare & etcdserverpb.Compare.$Shape;
    }

    namespace Compare {
        interface $Properties {
            result?: (etcdserverpb.Compare.CompareResult|null);
            target?: (etcdserverpb.Compare.CompareTarget|null);
            key?: (Uint8Array|null);
            version?: (number|Long|null);
            createRevision?: (number|Long|null);
            modRevision?: (number|Long|null);
            value?: (Uint8Array|null);
            lease?: (number|Long|null);
            rangeEnd?: (Uint8Array|null);
            targetUnion?: ("version"|"createRevision"|"modRevision"|"value"|"lease");
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          result?: etcdserverpb.Compare.CompareResult|null;
          target?: etcdserverpb.Compare.CompareTarget|null;
          key?: Uint8Array|null;
          version?: number|Long|null;
          createRevision?: number|Long|null;
          modRevision?: number|Long|null;
          value?: Uint8Array|null;
          lease?: number|Long|null;
          rangeEnd?: Uint8Array|null;
          $unknowns?: Uint8Array[];
        } & (
          ({ targetUnion?: undefined; version?: null; createRevision?: null; modRevision?: null; value?: null; lease?: null }|{ targetUnion?: "version"; version: number|Long; createRevision?: null; modRevision?: null; value?: null; lease?: null }|{ targetUnion?: "createRevision"; version?: null; createRevision: number|Long; modRevision?: null; value?: null; lease?: null }|{ targetUnion?: "modRevision"; version?: null; createRevision?: null; modRevision: number|Long; value?: null; lease?: null }|{ targetUnion?: "value"; version?: null; createRevision?: null; modRevision?: null; value: Uint8Array; lease?: null }|{ targetUnion?: "lease"; version?: null; createRevision?: null; modRevision?: null; value?: null; lease: number|Long })
        );

        enum CompareResult {
            EQUAL = 0,
            GREATER = 1,
            LESS = 2,
            NOT_EQUAL = 3
        }

        enum CompareTarget {
            VERSION = 0,
            CREATE = 1,
            MOD = 2,
            VALUE = 3,
            LEASE = 4
        }
    }

    interface ITxnRequest extends etcdserverpb.TxnRequest.$Properties {
    }

    class TxnRequest {
        constructor(properties?: etcdserverpb.TxnRequest.$Properties);
        $unknowns?: Uint8Array[];
        compare: etcdserverpb.Compare.$Properties[];
        success: etcdserverpb.RequestOp.$Properties[];
        failure: etcdserverpb.RequestOp.$Properties[];
        static encode(message: etcdserverpb.TxnRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.TxnRequest & etcdserverpb.TxnRequest.$Shape;
    }

    namespace TxnRequest {
        interface $Properties {
            compare?: (etcdserverpb.Compare.$Properties[]|null);
            success?: (etcdserverpb.RequestOp.$Properties[]|null);
            failure?: (etcdserverpb.RequestOp.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          compare?: etcdserverpb.Compare.$Shape[]|null;
          success?: etcdserverpb.RequestOp.$Shape[]|null;
          failure?: etcdserverpb.RequestOp.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }

    interface ITxnResponse extends etcdserverpb.TxnResponse.$Properties {
    }

    class TxnResponse {
        constructor(properties?: etcdserverpb.TxnResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        succeeded: boolean;
        responses: etcdserverpb.ResponseOp.$Properties[];
        static encode(message: etcdserverpb.TxnResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.TxnResponse & etcdserverpb.TxnResponse.$Shape;
    }

    namespace TxnResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            succeeded?: (boolean|null);
            responses?: (etcdserverpb.ResponseOp.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          header?: etcdserverpb.ResponseHeader.$Shape|null;
          succeeded?: boolean|null;
          responses?: etcdserverpb.ResponseOp.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }

    interface ICompactionRequest extends etcdserverpb.CompactionRequest.$Properties {
    }

    class CompactionRequest {
        constructor(properties?: etcdserverpb.CompactionRequest.$Properties);
        $unknowns?: Uint8Array[];
        revision: (number|Long);
        physical: boolean;
        static encode(message: etcdserverpb.CompactionRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.CompactionRequest & etcdserverpb.CompactionRequest.$Shape;
    }

    namespace CompactionRequest {
        interface $Properties {
            revision?: (number|Long|null);
            physical?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.CompactionRequest.$Properties;
    }

    interface ICompactionResponse extends etcdserverpb.CompactionResponse.$Properties {
    }

    class CompactionResponse {
        constructor(properties?: etcdserverpb.CompactionResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        static encode(message: etcdserverpb.CompactionResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.CompactionResponse & etcdserverpb.CompactionResponse.$Shape;
    }

    namespace CompactionResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.CompactionResponse.$Properties;
    }

    interface IStatusRequest extends etcdserverpb.StatusRequest.$Properties {
    }

    class StatusRequest {
        constructor(properties?: etcdserverpb.StatusRequest.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: etcdserverpb.StatusRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.StatusRequest & etcdserverpb.StatusRequest.$Shape;
    }

    namespace StatusRequest {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.StatusRequest.$Properties;
    }

    interface IStatusResponse extends etcdserverpb.StatusResponse.$Properties {
    }

    class StatusResponse {
        constructor(properties?: etcdserverpb.StatusResponse.$Properties);
        $unknowns?: Uint8Array[];
        header?: (etcdserverpb.ResponseHeader.$Properties|null);
        version: string;
        dbSize: (number|Long);
        leader: (number|Long);
        raftIndex: (number|Long);
        raftTerm: (number|Long);
        raftAppliedIndex: (number|Long);
        errors: string[];
        dbSizeInUse: (number|Long);
        isLearner: boolean;
        storageVersion: string;
        static encode(message: etcdserverpb.StatusResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): etcdserverpb.StatusResponse & etcdserverpb.StatusResponse.$Shape;
    }

    namespace StatusResponse {
        interface $Properties {
            header?: (etcdserverpb.ResponseHeader.$Properties|null);
            version?: (string|null);
            dbSize?: (number|Long|null);
            leader?: (number|Long|null);
            raftIndex?: (number|Long|null);
            raftTerm?: (number|Long|null);
            raftAppliedIndex?: (number|Long|null);
            errors?: (string[]|null);
            dbSizeInUse?: (number|Long|null);
            isLearner?: (boolean|null);
            storageVersion?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = etcdserverpb.StatusResponse.$Properties;
    }
}

export namespace mvccpb {

    interface IKeyValue extends mvccpb.KeyValue.$Properties {
    }

    class KeyValue {
        constructor(properties?: mvccpb.KeyValue.$Properties);
        $unknowns?: Uint8Array[];
        key: Uint8Array;
        createRevision: (number|Long);
        modRevision: (number|Long);
        version: (number|Long);
        value: Uint8Array;
        lease: (number|Long);
        static encode(message: mvccpb.KeyValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): mvccpb.KeyValue & mvccpb.KeyValue.$Shape;
    }

    namespace KeyValue {
        interface $Properties {
            key?: (Uint8Array|null);
            createRevision?: (number|Long|null);
            modRevision?: (number|Long|null);
            version?: (number|Long|null);
            value?: (Uint8Array|null);
            lease?: (number|Long|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = mvccpb.KeyValue.$Properties;
    }
}
